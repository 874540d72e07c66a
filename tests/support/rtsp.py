"""An RTSP camera app on loopback: JPEG frames in RTP (RFC 2435), interleaved in the one TCP connection."""

import socketserver
import struct
import threading
from contextlib import suppress
from itertools import count

import cv2

SDP = b"v=0\r\no=- 0 0 IN IP4 127.0.0.1\r\ns=table\r\nt=0 0\r\nm=video 0 RTP/AVP 26\r\na=control:video\r\n"


def _payloads(picture):
    jpeg, at, tables = cv2.imencode(".jpg", picture)[1].tobytes(), 2, b""
    while True:
        marker, length = struct.unpack_from(">HH", jpeg, at)
        tables += jpeg[at + 5 : at + 2 + length] if marker == 0xFFDB else b""
        at += 2 + length
        if marker == 0xFFDA:
            break
    scan = jpeg[at:-2]
    for offset in range(0, len(scan), 1400):
        header = struct.pack(">IBBBB", offset, 1, 255, picture.shape[1] // 8, picture.shape[0] // 8)
        header += b"" if offset else struct.pack(">HH", 0, len(tables)) + tables
        yield header + scan[offset : offset + 1400], offset + 1400 >= len(scan)


class _Session(socketserver.StreamRequestHandler):
    def handle(self):
        with suppress(OSError):
            while request := self.rfile.readline().split():
                lines = iter(lambda: self.rfile.readline().strip(), b"")
                headers = dict(line.lower().split(b": ", 1) for line in lines)
                self._answer(request[0], headers)

    def _answer(self, method, headers):
        udp = method == b"SETUP" and b"tcp" not in headers[b"transport"]
        body = SDP if method == b"DESCRIBE" else b""
        self.wfile.write(
            b"RTSP/1.0 %b\r\nCSeq: %b\r\nSession: 1\r\nTransport: RTP/AVP/TCP;interleaved=0-1\r\n"
            b"Content-Length: %d\r\n\r\n%b"
            % (b"461 Unsupported Transport" if udp else b"200 OK", headers[b"cseq"], len(body), body)
        )
        if method == b"PLAY":
            self._stream(self.server)

    def _stream(self, phone):
        sequence = count()
        for frame in count():
            if phone.closing.wait(0.04):
                raise OSError
            for payload, last in () if phone.stalled else _payloads(phone.picture):
                packet = struct.pack(">BBHII", 0x80, 26 | last << 7, next(sequence) % 2**16, frame * 3600, 1) + payload
                self.wfile.write(b"$\0" + struct.pack(">H", len(packet)) + packet)


class RtspPhone(socketserver.ThreadingTCPServer):
    """It shows `self.picture`, and sends nothing while stalled."""

    def __init__(self, shown):
        super().__init__(("127.0.0.1", 0), _Session)
        self.picture, self.stalled, self.closing = shown, False, threading.Event()
        self.address = f"rtsp://127.0.0.1:{self.server_address[1]}/table"
        threading.Thread(target=self.serve_forever, args=(0.05,)).start()

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()
