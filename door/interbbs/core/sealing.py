"""All of the cryptography, which is libsodium's: Ed25519 and XChaCha20-Poly1305."""

import msgspec
from nacl.exceptions import CryptoError
from nacl.secret import Aead
from nacl.signing import SigningKey, VerifyKey

from door.interbbs.core import packets
from door.interbbs.core.league import League
from door.interbbs.core.packets import HEADER_BYTES, BadPacket, Entry, Packet

_KEY_BYTES, _SIGNATURE_BYTES = 32, 64
_ENTRY, _PACKET = b"trapdoor entry", b"trapdoor packet"  # so that neither can pass for the other


class Keys:
    """Signs, seals and opens packets for one board in one league."""

    def __init__(self, league: League, private_key: bytes) -> None:
        self._league_id, self._box = league.id, Aead(league.derived("sealing"))
        self._signer = SigningKey(private_key)
        self.public = bytes(self._signer.verify_key)

    def entry(self, number: int, previous: int, packed: bytes) -> Entry:
        signed = self._signer.sign(self._entry_text(number, previous, packed))
        return Entry(self.public, number, previous, packed, signed.signature)

    def seal(self, packet: Packet) -> bytes:
        return self.seal_body(msgspec.msgpack.encode(packet))

    def seal_body(self, body: bytes) -> bytes:
        header = packets.header(self._league_id)
        signature = self._signer.sign(_PACKET + header + body).signature
        return header + self._box.encrypt(self.public + signature + body, header)

    def open(self, data: bytes) -> tuple[bytes, bytes]:
        """Unseal a packet and check its signature. Gives its sender's public key, and its body."""
        packets.check_size(len(data))
        packets.check_header(header := data[:HEADER_BYTES], self._league_id)
        try:
            inside = self._box.decrypt(data[HEADER_BYTES:], header)
        except (CryptoError, OverflowError, ValueError):
            raise BadPacket("is cut short or changed") from None
        sender, signed = inside[:_KEY_BYTES], inside[_KEY_BYTES:]
        signature, body = signed[:_SIGNATURE_BYTES], signed[_SIGNATURE_BYTES:]
        if not _is_signed(sender, _PACKET + header + body, signature):
            raise BadPacket("is not signed by the board that it names")
        return sender, body

    def check(self, entry: Entry) -> None:
        text = self._entry_text(entry.number, entry.previous, entry.packed)
        if not _is_signed(entry.board, text, entry.signature):
            raise BadPacket("has an entry that its board did not sign")

    def _entry_text(self, number: int, previous: int, packed: bytes) -> bytes:
        return _ENTRY + self._league_id + number.to_bytes(8) + previous.to_bytes(8) + packed


def _is_signed(key: bytes, text: bytes, signature: bytes) -> bool:
    try:
        VerifyKey(key).verify(text, signature)
    except CryptoError:
        return False
    return True
