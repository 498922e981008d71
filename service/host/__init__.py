"""The Host screen, for whoever started the server."""

from service.host.access import is_host

__all__ = ["is_host"]
