"""Comparing domain names."""

import idna


def in_ascii(name: str) -> str:
    """In lower-case ASCII, where a letter of another script cannot pass for a Latin one."""
    try:
        return idna.encode(name.rstrip("."), uts46=True).decode()
    except idna.IDNAError:
        return name.lower()


def in_unicode(name: str) -> str:
    try:
        return idna.decode(name)
    except idna.IDNAError:
        return name


def domain_of(address: str) -> str:
    return in_ascii(address.rpartition("@")[2])


def is_within(name: str, domain: str) -> bool:
    """Whether it is that domain or one of its subdomains."""
    return f".{name}".endswith(f".{domain}")
