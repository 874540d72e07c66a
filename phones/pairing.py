"""What is stored of the phones' pairing: the tokens, whether phones can only watch, and the certificate."""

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

PART_LENGTH = 22  # characters, for 128 random bits; pages/token.js has the same figure
VALID_FOR = timedelta(days=820)  # Apple's phones refuse more than 825
RENEW_BEFORE = timedelta(days=7)
NAMES_KEPT = 8  # of earlier networks, so that going back to one brings no new certificate


def _not_stored(path: Path, error: OSError) -> StorageError:
    return StorageError(f"cannot store the phones' pairing in {path.parent}: {error.strerror}")


def _write_secret(path: Path, content: bytes) -> None:
    """Whole or not at all, and readable by this user alone."""
    fresh = path.with_suffix(".new")
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with open(fresh, "wb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(content)
        fresh.replace(path)
    except OSError as error:
        raise _not_stored(path, error) from None


def _stored_part(path: Path) -> str:
    """Return the half of the token that is stored there, or "" if it is missing or damaged."""
    try:
        text = path.read_text("ascii")
    except (OSError, UnicodeError):
        return ""
    return text if re.fullmatch(rf"[\w-]{{{PART_LENGTH}}}", text) else ""


def _same(offered: str, expected: str) -> bool:
    return offered.isascii() and hmac.compare_digest(offered, expected)


class StoredPairing:
    """What admits a phone. It is stored, so that phones find their way back after a restart.

    The token has two random halves. The first, the scoreboard's code, travels in clear and shows only the score.
    The second is the secret, and the two together allow everything.
    """

    def __init__(self, folder: Path) -> None:
        self._code_file, self._secret_file = folder / "token", folder / "secret"
        self._view_only_file = folder / "view-only"
        self._code, self._secret = _stored_part(self._code_file), _stored_part(self._secret_file)
        if not self._code:
            self.change()
        elif not self._secret:
            self._secret = secrets.token_urlsafe(16)
            _write_secret(self._secret_file, self._secret.encode())
        self.view_only = self._view_only_file.exists()

    @property
    def token(self) -> str:
        return self._code + self._secret

    def is_token(self, offered: str) -> bool:
        return _same(offered, self.token)

    def is_scoreboard_code(self, offered: str) -> bool:
        return _same(offered, self._code)

    def change(self) -> None:
        """Make a new token. The old one is void from now on, even if the disk fails."""
        self._code, self._secret = secrets.token_urlsafe(16), secrets.token_urlsafe(16)
        _write_secret(self._secret_file, self._secret.encode())
        _write_secret(self._code_file, self._code.encode())

    def set_view_only(self, view_only: bool) -> None:
        """It holds from now on, even if the disk fails."""
        self.view_only = view_only
        if view_only:
            _write_secret(self._view_only_file, b"")
            return
        try:
            self._view_only_file.unlink(missing_ok=True)
        except OSError as error:
            raise _not_stored(self._view_only_file, error) from None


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
