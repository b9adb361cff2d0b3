"""Messages, with open files attached, between the judge and a launch server."""

import marshal
import os
import struct

# `socket` itself brings in `enum` and `selectors`, which are slow to load.
from _socket import CMSG_LEN, SCM_RIGHTS, SOL_SOCKET, socket

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_HEADER = 4
_MOST_FILES = 2
_FILE = struct.Struct("i")


def send(link: socket, message: "Any", files: tuple[int, ...] = ()) -> None:
    body = marshal.dumps(message)
    data = len(body).to_bytes(_HEADER) + body
    attached = [(SOL_SOCKET, SCM_RIGHTS, b"".join(map(_FILE.pack, files)))]
    sent = link.sendmsg([data], attached) if files else 0
    if sent < len(data):
        link.sendall(data[sent:])


def receive(link: socket) -> "tuple[Any, list[int]]":
    """Raises EOFError once the other side is gone."""
    header, attached, _, _ = link.recvmsg(_HEADER, CMSG_LEN(_MOST_FILES * _FILE.size))
    files = [file for *_, numbers in attached for (file,) in _FILE.iter_unpack(numbers)]
    for file in files:
        os.set_inheritable(file, False)
    header += _exactly(link, _HEADER - len(header))
    return marshal.loads(_exactly(link, int.from_bytes(header))), files


def _exactly(link: socket, size: int) -> bytes:
    data = b""
    while len(data) < size:
        part = link.recv(size - len(data))
        if not part:
            raise EOFError
        data += part
    return data
