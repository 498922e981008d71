"""The Host screen, for whoever started the server with `journal open`."""

from service.host.access import is_host

__all__ = ["is_host"]
