"""One module for each command of `trains`. Each offers a click command called `command`."""
