"""The Host screen, for whoever started the server with `journal open`."""

from service.host.door import is_host

__all__ = ["is_host"]
