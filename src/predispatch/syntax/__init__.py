"""One parser for files and snippets, with language-neutral facts as its output."""
