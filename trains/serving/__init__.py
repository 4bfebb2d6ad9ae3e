"""The app in a browser. Each visitor has a process, which runs `trains.tui.visit`, and a conversation of their own."""
