"""From a file or a catalogue name to a `Corpus`, and from a corpus to a `TermMatrix`."""
