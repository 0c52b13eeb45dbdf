"""Reads the addresses to mail from lines of text, such as `Ann Lee <ann@example.com>; bo@…`."""

import re
import unicodedata
from dataclasses import dataclass, field

from rankings.tables.errors import BadValue, quoted

# Narrower than what mail allows, so that nothing in an address can steer a server or a header.
_ADDRESS = re.compile(
    r"(?=.{,254}$)(?=[^@]{,64}@)\w[\w'+=&#-]*(\.[\w'+=&#-]+)*"
    r"@([a-z0-9]([a-z0-9-]*[a-z0-9])?\.)+([a-z]{2,}|xn--[a-z0-9-]+)",
    re.ASCII,
)
_NAME_OR_REMARK = re.compile(r'"[^"]*"(?=\s*<)|\([^()@]*\)')
_BRACKETED = re.compile(r"([^<>]*)<([^<>]*)>")
_GMAIL = ("gmail.com", "googlemail.com")


@dataclass
class AddressList:
    addresses: list[str] = field(default_factory=list)  # One for each mailbox.
    repeats: int = 0
    faults: list[str] = field(default_factory=list)


def read_addresses(text: str) -> AddressList:
    found, seen = AddressList(), set()
    for number, line in enumerate(text.splitlines(), 1):
        for entry in _entries(line):
            try:
                address = _clean(entry)
            except BadValue as fault:
                found.faults.append(f"Line {number:,}: {fault}")
                continue
            if mailbox_of(address) in seen:
                found.repeats += 1
            else:
                seen.add(mailbox_of(address))
                found.addresses.append(address)
    return found


def mailbox_of(address: str) -> str:
    """The same for the spellings that are known to reach one person."""
    name, _, domain = address.lower().rpartition("@")
    name = name.partition("+")[0]
    return f"{name.replace('.', '')}@{_GMAIL[0]}" if domain in _GMAIL else f"{name}@{domain}"


def _entries(line: str) -> list[str]:
    """What is meant as an address, without the names around it. Failing that, the whole line."""
    line = unicodedata.normalize("NFKC", line)
    line = "".join(letter for letter in line if unicodedata.category(letter) != "Cf")
    entries = []
    for piece in re.split(r"[,;\t|]", _NAME_OR_REMARK.sub(" ", line)):
        position = 0
        while named := _BRACKETED.match(piece, position):
            entries += [word for word in named[1].split() if "@" in word] + [named[2]]
            position = named.end()
        rest = piece[position:]
        # "ann lee@example.com" stays whole, and is refused: its last word is a stranger's address.
        if all("@" in word for word in rest.split()):
            entries += rest.split()
        elif "@" in rest:
            entries.append(rest)
    return entries or ([line] if line.strip(" ,;\t|") else [])


def _clean(entry: str) -> str:
    address = entry.replace("’", "'").strip(" \"'“”‘[]().").lower().removeprefix("mailto:")
    name, _, domain = address.rpartition("@")
    try:
        address = f"{name}@{domain.encode('idna').decode()}"
    except UnicodeError:
        address = ""
    if _ADDRESS.fullmatch(address):
        return address
    if not name.isascii():
        cause = "has a letter before the @ that mail cannot be sent to"
    elif " " in name.strip():
        cause = "has a space in it. Put a comma between a name and its address"
    else:
        cause = "is not an email address"
    raise BadValue(f"{quoted(entry.strip())} {cause}.")
