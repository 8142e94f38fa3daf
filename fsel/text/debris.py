"""What programs leave in a text on its way to a file. It is mended or taken out with no option set."""

import html
import re

import regex

from fsel.text.cleaning import UNESCAPING, meaning_of_escape
from fsel.text.substitution import Substitution, a_space

# Python prints bytes as b'caf\xc3\xa9\n'. Within those, every backslash starts an escape.
# The pattern takes one escape at a time: \G is where the one before ended.
_ESCAPE_IN_BYTES = regex.compile(r"""(?:\bb['"]|\G(?!\A))[^\\\n]*+(*SKIP)\K\\++.""")
PRINTED_BYTES = Substitution(
    _ESCAPE_IN_BYTES,
    lambda escape: UNESCAPING.apply(escape[0]),
    sign="\\",
    hint=re.compile(r"""b(?<!\wb)['"]"""),
)
# A character's code is an escape wherever it stands. A lone \n may be a part of a path or of LaTeX.
_CODE_OF_ONE_CHARACTER = re.compile(
    r"\\u(?i:d[89ab][0-9a-f]{2}\\u)?[0-9a-fA-F]{4}|\\x[0-9a-fA-F]{2}(?:\\x[89abAB][0-9a-fA-F])*"
)
CODED_CHARACTERS = Substitution(
    _CODE_OF_ONE_CHARACTER, meaning_of_escape, sign="\\", hint=re.compile(r"\\[ux]")
)

# The names of entities that are no words, or none that often stand before a semicolon.
_ENTITY_NAME = (
    r"\#\d{2,6}|\#x[0-9a-fA-F]{2,5}|quot|nbsp|hellip|[lr][sd]quo|[lr]aquo|[mn]dash|szlig|middot"
    r"|[aeiouAEIOU](?:acute|grave|uml|circ)|[anoANO]tilde|[cC]cedil|(?<![a-z])(?:amp|lt|gt|apos)"
)
# The space of "doesn #39;t" stands where the & was, and parts no words.
_SPACE_FOR_AMPERSAND = r"[ ](?=(?:\#39|\#8217|\#146|\#x27|apos|rsquo);(?:s|t|d|m|ll|ve|re)\b)"
LOST_AMPERSANDS = Substitution(
    regex.compile(rf"(?:{_SPACE_FOR_AMPERSAND})?(?<!&(?:amp;)*)((?:amp;)*(?:{_ENTITY_NAME});)"),
    lambda entity: f"&{entity[1]}",
    sign=";",
    hint=regex.compile(rf";(?<=(?<!&)(?:{_ENTITY_NAME});)"),
)

_OPENING = r"&(?:amp;)*(?:lt|\#60);"
_CLOSING = r"&(?:amp;)*(?:gt|\#62);"
_ELEMENTS = (
    "a|b|big|blockquote|body|br|center|cite|code|dd|div|dl|dt|em|font|h[1-6]|head|hr|html|i|li|nobr|ol|p|pre|s"
    "|small|span|strike|strong|sub|sup|table|tbody|td|th|thead|title|tr|tt|u|ul"
)
_ATTRIBUTES = rf"(?:\s+[\w-]+){{1,5}}\s*=(?:(?!{_OPENING}|{_CLOSING}).)*+"
# A tag closes an element, has attributes or has the name of a common element. So the IBM of <IBM> stays.
ESCAPED_TAGS = Substitution(
    re.compile(
        rf"{_OPENING}(?:(?:/\w+|{_ELEMENTS})\s*+/?\s*+{_CLOSING}|\w+{_ATTRIBUTES}(?:{_CLOSING}|\Z))",
        re.IGNORECASE | re.DOTALL,
    ),
    a_space,
    sign="&",
    hint=re.compile(_OPENING),
)

ENTITIES = Substitution(
    re.compile(r"&(?:amp;)*(#?\w{1,32};|(?:amp|lt|gt|quot|nbsp)\b)"),
    lambda entity: html.unescape(f"&{entity[1]}"),
    sign="&",
)
