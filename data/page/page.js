// The page around textual-serve's terminal: its connection, its buttons and its notices.
"use strict";

const [FINAL, FINISHED] = [4000, 4001]; // the server's codes for a close that has a reason
const RETRY_MILLISECONDS = 1000;
const NativeSocket = WebSocket;
const query = new URLSearchParams(location.search);
let connection;

function tell(text, final = false) {
  document.querySelector("#notice").hidden = !text;
  document.querySelector("#notice p").textContent = text;
  document.querySelector("#choices").hidden = !final;
}

function focusTerminal() {
  document.querySelector(".xterm-helper-textarea")?.focus();
}

// The terminal opens one WebSocket, and gives up when it closes. This stands in for it: it connects again, and
// keeps what is typed meanwhile.
window.WebSocket = class extends EventTarget {
  constructor(url) {
    super();
    connection = this;
    this.size = url.split("?")[1];
    this.waiting = [];
    this.connect();
    focusTerminal();
  }

  connect() {
    const url = new URL(`ws?${this.size}&${query}`, location.href);
    this.socket = new NativeSocket(url.href.replace(/^http/, "ws"));
    this.socket.binaryType = "arraybuffer";
    this.socket.onopen = () => {
      this.dispatchEvent(new Event("open"));
      this.waiting.splice(0).forEach((message) => this.socket.send(message));
    };
    this.socket.onmessage = ({ data }) => {
      tell("");
      this.dispatchEvent(new MessageEvent("message", { data }));
    };
    this.socket.onclose = ({ code, reason }) => {
      if (code === FINAL || code === FINISHED) {
        tell(reason, true);
        document.querySelector("#afresh").hidden = code !== FINISHED;
        document.activeElement.blur(); // or the terminal would keep Tab from the buttons
      } else {
        tell("The connection is lost. Trying again…");
        setTimeout(() => this.connect(), RETRY_MILLISECONDS);
      }
    };
  }

  send(message) {
    if (this.socket.readyState === NativeSocket.OPEN) this.socket.send(message);
    else this.waiting.push(message);
  }
};

if (Number(query.get("fontsize")) > 0) document.querySelector("#terminal").dataset.fontSize = query.get("fontsize");

for (const button of document.querySelectorAll("nav button")) {
  button.onmousedown = (event) => event.preventDefault(); // the terminal keeps the focus
  button.onclick = () => {
    connection.send(JSON.stringify(["press", button.value]));
    focusTerminal();
  };
}
document.querySelector("#again").onclick = () => location.reload();
document.querySelector("#afresh").onclick = () => {
  query.set("run", Date.now().toString(36));
  location.search = query;
};
