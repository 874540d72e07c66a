"""The two secrets: the token that admits a phone, and the certificate of the camera's page."""

import hmac
import ipaddress
import os
import re
import secrets
import ssl
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from scorekeeper import StorageError

VALID_FOR = timedelta(days=820)  # Apple's phones refuse more than 825
RENEW_BEFORE = timedelta(days=7)
NAMES_KEPT = 8  # of earlier networks, so that going back to one brings no new certificate


def _write_secret(path: Path, content: bytes) -> None:
    """Whole or not at all, and readable by this user alone."""
    fresh = path.with_suffix(".new")
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with open(fresh, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(content)
        fresh.replace(path)
    except OSError as error:
        raise StorageError(f"cannot store the phones' pairing in {path.parent}: {error.strerror}") from None


class Token:
    """128 random bits. It is stored, so that phones find their way back after a restart."""

    def __init__(self, folder: Path) -> None:
        self._path, self.text = folder / "token", ""
        with suppress(OSError, UnicodeError):
            self.text = self._path.read_text("ascii")
        if not re.fullmatch(r"[\w-]{22}", self.text):
            self.change()

    def change(self) -> None:
        self.text = secrets.token_urlsafe(16)  # first, so that the old one is void even if the disk fails
        _write_secret(self._path, self.text.encode())

    def matches(self, offered: str) -> bool:
        return offered.isascii() and hmac.compare_digest(offered, self.text)


def _subject_name(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ipaddress.ip_address(host))
    except ValueError:
        return x509.DNSName(host)


def _self_signed(names: Sequence[x509.GeneralName]) -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Trickwatch")])
    start = datetime.now(UTC) - timedelta(days=1)  # a phone's clock may be behind
    certificate = (
        x509.CertificateBuilder(subject, subject, key.public_key(), x509.random_serial_number())
        .not_valid_before(start)
        .not_valid_after(start + VALID_FOR)
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return certificate.public_bytes(pem) + private


def secure_context(folder: Path, hosts: Sequence[str]) -> ssl.SSLContext:
    """The stored certificate is kept while it serves, since each new one brings the browser's warning back."""
    path, wanted = folder / "certificate.pem", [_subject_name(host) for host in hosts]
    context, known = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH), []
    with suppress(OSError, ValueError, x509.ExtensionNotFound):
        stored = x509.load_pem_x509_certificate(path.read_bytes())
        known = list(stored.extensions.get_extension_for_class(x509.SubjectAlternativeName).value)
        current = stored.not_valid_before_utc < datetime.now(UTC) < stored.not_valid_after_utc - RENEW_BEFORE
        if current and set(wanted) <= set(known):
            context.load_cert_chain(path)
            return context
    _write_secret(path, _self_signed(list(dict.fromkeys(wanted + known[:NAMES_KEPT]))))
    context.load_cert_chain(path)
    return context
