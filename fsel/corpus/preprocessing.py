"""The settings that turn text into counts."""

from dataclasses import dataclass

# Snowball's name for each language, and the code of its stop list. Those without a stemmer keep whole words.
LANGUAGES = {
    "english": "en",
    "arabic": "ar",
    "catalan": "ca",
    "chinese": "zh",
    "danish": "da",
    "dutch": "nl",
    "finnish": "fi",
    "french": "fr",
    "german": "de",
    "greek": "el",
    "hindi": "hi",
    "hungarian": "hu",
    "indonesian": "id",
    "italian": "it",
    "japanese": "ja",
    "korean": "ko",
    "norwegian": "no",
    "polish": "pl",
    "portuguese": "pt",
    "romanian": "ro",
    "russian": "ru",
    "spanish": "es",
    "swedish": "sv",
    "thai": "th",
    "turkish": "tr",
    "none": "",
}
PRESETS = ("paper",)
SMALL_CORPUS = 50  # documents; below this every term is kept


@dataclass(frozen=True)
class Preprocessing:
    """The arguments of `fsel.vectorize`. ``None`` means: decide from the corpus."""

    preset: str | None = None
    language: str | None = None
    stem: bool = True
    stop_words: tuple[str, ...] = ()
    min_df: int | None = None
    word_pairs: bool = False
    strip_html: bool = False
    strip_headers: bool = False
    drop_empty: bool = False
