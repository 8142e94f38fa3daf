"""Numbers and lists as they read in a sentence."""

from collections.abc import Iterable


def counted(n: int, noun: str, plural: str | None = None) -> str:
    """Write a number with its noun, in the singular or the plural.

    >>> counted(1, "term"), counted(1200, "class", "classes")
    ('1 term', '1,200 classes')
    """
    return f"{n:,} {noun if n == 1 else plural or noun + 's'}"


def spelt_out(n: int) -> str:
    """Write a number up to ten as a word, and a larger one in digits.

    >>> spelt_out(6), spelt_out(1200)
    ('six', '1,200')
    """
    words = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
    return words[n] if n < len(words) else f"{n:,}"


def listed(items: Iterable[object], most: int = 8) -> str:
    """Write items as a list in a sentence. Those past the first ``most`` are only counted.

    >>> listed("abc"), listed(range(5), most=2)
    ('a, b and c', '0, 1 and 3 more')
    """
    words = [str(item) for item in items]
    if len(words) > most:
        words = [*words[:most], f"{len(words) - most:,} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def quoted(items: Iterable[object], most: int = 8) -> str:
    """List names that come from a user's file, as `listed` does, but shortened and in quotation marks."""
    return listed((f"“{shortened(str(item), 40)}”" for item in items), most)


def shortened(text: str, most: int) -> str:
    """Return the start of ``text`` on one line, with an ellipsis where it was cut."""
    line = " ".join(text[: most * 20].split())
    return line if len(line) <= most and len(text) <= most * 20 else line[: most - 1].rstrip() + "…"


def percent(share: float) -> str:
    """Write a share as a percentage, which reads 100% only when the share is whole.

    >>> percent(1), percent(0.99999), percent(7 / 13)
    ('100%', '99.9%', '53.8%')
    """
    return "100%" if share >= 1 else f"{min(share, 0.999):.1%}"


def rate(share: float) -> str:
    """Write a share as a percentage, in as few digits as tell it from none and from all.

    >>> [rate(share) for share in (0, 0.0001, 0.0034, 0.412, 0.998, 1)]
    ['0%', 'under 0.1%', '0.3%', '41%', '99.8%', '100%']
    """
    if 0 < share < 0.001:
        return "under 0.1%"
    return f"{share:.0%}" if share in (0, 1) or 0.095 < share < 0.99 else percent(share)


def number(value: float) -> str:
    """Write a score to three or four significant digits, or to its last whole one.

    >>> number(15.0), number(14.3899), number(0.068123), number(12345.6), number(9999.7)
    ('15', '14.39', '0.0681', '12346', '10000')
    """
    if abs(value) >= 1000:
        return f"{value:.0f}"
    return f"{value:.4g}" if abs(value) >= 1 else f"{value:.3g}"


def duration(seconds: float) -> str:
    """Write a time roughly, in steps of five seconds or in whole minutes.

    >>> duration(3), duration(44), duration(200)
    ('5 seconds', '45 seconds', '3 minutes')
    """
    return (
        f"{max(1, round(seconds / 5)) * 5} seconds"
        if seconds < 88
        else counted(round(seconds / 60), "minute")
    )
