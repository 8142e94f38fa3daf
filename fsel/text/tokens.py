"""The kinds of tokens, by the names that the setting ``tokens`` takes."""

from fsel.text.letter_runs import LetterRuns
from fsel.text.tokenizer import Tokenizer
from fsel.text.words import Words, WordsAndIDs
from fsel.text.words_of_0_1 import WordsOfRelease01

WORDS, WORDS_AND_IDS, LETTERS, WORDS_OF_0_1 = "words", "words-and-ids", "letters", "words-0.1"

TOKENS = {
    WORDS: "Words and emoji",
    WORDS_AND_IDS: "Words and IDs",
    LETTERS: "Runs of letters",
    WORDS_OF_0_1: "As in fsel 0.1",
}
TOKENIZERS: dict[str, type[Tokenizer]] = {
    WORDS: Words,
    WORDS_AND_IDS: WordsAndIDs,
    LETTERS: LetterRuns,
    WORDS_OF_0_1: WordsOfRelease01,
}
