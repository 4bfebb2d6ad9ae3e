"""Where the server listens, the links that reach it, and the names that it answers to."""

import socket
from contextlib import suppress
from ipaddress import ip_address

import ifaddr
from yarl import URL


class Address:
    def __init__(self, host: str, port: int, public_url: str | None = None) -> None:
        """`public_url` is where a proxy shows the server. A host that names no address is an `OSError`."""
        self.host, self.port = host, port
        self.public = URL(f"{public_url.rstrip('/')}/") if public_url else None
        self.folder = self.public.path if self.public else "/"
        self._bound = [ip_address(found[4][0]) for found in socket.getaddrinfo(host, port)]

    def links(self) -> list[str]:
        """Those to hand out. Nobody can open 0.0.0.0, so it stands for this machine's addresses on its networks."""
        if self.public:
            return [str(self.public)]
        hosts = [self.host]
        if (bound := self._bound[0]).is_unspecified:
            found = (each.ip for card in ifaddr.get_adapters() for each in card.ips)
            own = [ip_address(ip if isinstance(ip, str) else ip[0]) for ip in found]
            outward = [ip for ip in own if ip.version == bound.version and not (ip.is_loopback or ip.is_link_local)]
            hosts = list(map(str, outward)) or ["localhost"]
        return [str(URL.build(scheme="http", host=host, port=self.port, path="/")) for host in hosts]

    def answers_to(self, host: str) -> bool:
        """Any site can point its own name at 127.0.0.1, and so pass for the origin of a server on localhost."""
        if not all(ip.is_loopback for ip in self._bound):
            return True
        with suppress(ValueError):
            name = URL(f"//{host}").host or ""
            return name in ("localhost", self.host, self.public and self.public.host) or ip_address(name).is_loopback
        return False

    def is_own_page(self, origin: str | None, host: str) -> bool:
        """Whether a socket was opened by our page, or by no page at all."""
        return origin in (None, f"http://{host}", f"https://{host}", self.public and str(self.public.origin()))
