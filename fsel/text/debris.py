"""What programs leave in a text on its way to a file. It is mended or taken out with no option set."""

import html
import re

import regex

from fsel.text.cleaning import UNESCAPING, meaning_of_escape
from fsel.text.substitution import Substitution, a_space

# Python prints bytes as b'tea\nbread'. From there to the end of the line, every backslash starts an escape.
_OPENING_OF_BYTES = r"""b(?<!\wb)(?:"|'(?!s\b))"""
_ESCAPE_IN_BYTES = regex.compile(
    rf"""(?: {_OPENING_OF_BYTES} | \G(?!\A) )  # start at the opening, or where the escape before ended
    [^\\\n]*+ (*SKIP) \K                       # pass over plain text, which is no part of the match
    \\++ .""",
    regex.VERBOSE,
)
PRINTED_BYTES = Substitution(
    _ESCAPE_IN_BYTES,
    lambda escape: UNESCAPING.apply(escape[0]),
    sign="\\",
    hint=re.compile(_OPENING_OF_BYTES),
)

# A character's code is an escape wherever it stands. A lone \n may be a part of a path or of LaTeX.
_HEX = "[0-9a-fA-F]"
_CODE_OF_ONE_CHARACTER = re.compile(
    rf"\\\\?(?:U00(?:0{_HEX}|10){_HEX}{{4}}"
    rf"|u(?:[dD][89abAB]{_HEX}{{2}}\\\\?u)?{_HEX}{{4}}"  # one beyond U+FFFF takes two
    rf"|x{_HEX}{{2}}(?:\\\\?x[89abAB]{_HEX})*)"  # in UTF-8, a first byte and those that follow it
)


def _character_of(code: re.Match[str]) -> str:
    escape = code[0].replace("\\\\", "\\")
    return chr(int(escape[2:], 16)) if escape.startswith("\\U") else meaning_of_escape(escape)


CODED_CHARACTERS = Substitution(_CODE_OF_ONE_CHARACTER, _character_of, sign="\\", hint=re.compile(r"\\[Uux]"))

# The names of entities that are no words, or none that often stand before a semicolon.
_ENTITY_NAME = (
    r"\#\d{2,6}|\#x[0-9a-fA-F]{2,5}|quot|nbsp|thinsp|hellip|[lr][sd]quo|[lr]aquo|[mn]dash|middot|frac\d\d"
    r"|[aeiouAEIOU](?:acute|grave|uml|circ)|[anoANO]tilde|[cC]cedil|[oO]slash|(?:sz|ae|oe)lig"
    r"|(?<![a-z])(?:amp|lt|gt|apos|[aA]ring)"
)
_AGAIN = "(?:amp;){0,4}"  # the & of an entity may have been escaped again, and again
# The space of "doesn #39;t" stands where the & was, and parts no words.
_SPACE_FOR_AMPERSAND = r"[ ](?=(?:\#39|\#8217|\#146|\#x27|apos|rsquo);(?:s|t|d|m|ll|ve|re)\b)"
LOST_AMPERSANDS = Substitution(
    regex.compile(
        rf"(?:{_SPACE_FOR_AMPERSAND})?(?<!&{_AGAIN})({_AGAIN}(?:{_ENTITY_NAME}));"
        rf"|&[ ]({_ENTITY_NAME})[ ];"  # as a tokenizer leaves it
    ),
    lambda entity: f"&{entity[1] or entity[2]};",
    sign=";",
    hint=regex.compile(rf";(?<=(?<!&)(?:{_ENTITY_NAME})[ ]?;)"),
)

_OPENING = rf"&{_AGAIN}(?:lt|\#60|\#x3[cC]);"
_CLOSING = rf"&{_AGAIN}(?:gt|\#62|\#x3[eE]);"
_INSIDE = rf"(?:(?!{_OPENING}|{_CLOSING}).)*+"
_ELEMENTS = (
    "a|article|b|big|blockquote|body|br|center|cite|code|dd|div|dl|dt|em|figcaption|figure|font|footer|h[1-6]|head"
    "|header|hr|html|i|li|nav|nobr|ol|p|pre|s|section|small|span|strike|strong|sub|sup|table|tbody|td|th|thead|title"
    "|tr|tt|u|ul"
)
# The IBM of <IBM> is a word, and so is all of "x <y and z = 3".
_KINDS_OF_TAG = (
    rf"(style|script)\b{_INSIDE}{_CLOSING}(?:(?!{_OPENING}).)*+{_OPENING}/\1{_CLOSING}",  # with its code
    rf"(?:/\w+|{_ELEMENTS})\s*+/?\s*+{_CLOSING}",  # it closes an element, or opens a common one
    rf"(?:[a-z]\w*+\s++[\w:-]++=|!doctype\s){_INSIDE}{_CLOSING}",  # it has attributes
    rf"(?:a|img|font)\s++(?:href|src|face)={_INSIDE}\Z",  # the text was cut short inside it
)
ESCAPED_TAGS = Substitution(
    re.compile(rf"{_OPENING}(?:{'|'.join(_KINDS_OF_TAG)})", re.IGNORECASE | re.DOTALL),
    a_space,
    sign="&",
    hint=re.compile(_OPENING),
)

ENTITIES = Substitution(
    re.compile(r"&(?:amp;)*(#?\w{1,32};|(?:amp|lt|gt|quot|nbsp)\b)"),
    lambda entity: html.unescape(f"&{entity[1]}"),
    sign="&",
)
