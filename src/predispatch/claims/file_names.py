"""What a file's name says about it."""

from predispatch.core.patterns import lazy
from predispatch.core.text import words

# Fence languages, by the extensions of the files that they belong in.
LANGUAGES = {
    "python": "py pyi",
    "typescript": "ts tsx mts cts js jsx mjs cjs vue svelte astro",
    "go": "go",
    "rust": "rs",
    "shell": "sh bash zsh",
    "yaml": "yml yaml",
    "json": "json jsonc jsonl json5",
    "markdown": "md mdx",
    "kotlin": "kt kts",
    "ruby": "rb rake",
    "csharp": "cs",
    "c": "c h cc cpp cxx hpp m mm",
    "gdscript": "gd",
    "elixir": "ex exs",
    "css": "css scss sass less",
    "html": "html htm j2 jinja jinja2 hbs ejs erb tmpl",
    "protobuf": "proto",
}
_ALIASES = {
    "javascript": "typescript",
    "golang": "go",
    "python3": "python",
    "console": "shell",
    "c++": "c",
    "c#": "csharp",
}
_LANGUAGE_OF = {extension: name for name, extensions in LANGUAGES.items() for extension in extensions.split()}

_SOURCE = words(
    "py pyi pyx ts tsx mts cts js jsx mjs cjs vue svelte astro go rs java kt kts scala swift rb php cs fs c h cc "
    "cpp cxx hpp mm gd ex exs erl hs ml lua dart zig clj jl sh bash zsh ps1 proto sql css scss"
)
_OTHER = words(
    "md mdx mdc markdown rst txt adoc tex json jsonc json5 jsonl ndjson geojson yml yaml toml ini cfg conf "
    "properties xml plist html htm sass less j2 jinja jinja2 hbs ejs erb tmpl tpl template csv tsv psv parquet xlsx "
    "xls sqlite sqlite3 db dat gz zip tar tgz lock mod sum gradle csproj sln cmake mk nix tf hcl bat cmd graphql "
    "gql prisma ipynb tscn tres png jpg jpeg gif svg ico webp pdf woff2 ttf log snap patch diff service example "
    "sample pem rake"
)
_WHOLE_NAME = lazy(
    r"(?:Makefile|Dockerfile(?:\.\w+)?|Containerfile|[Jj]ustfile|Gemfile|Rakefile|Procfile|Jenkinsfile|Pipfile"
    r"|\.env(?:\.\w+)?|\.\w+ignore|\.gitattributes|\.gitmodules|\.gitkeep|\.editorconfig|\.\w+rc|py\.typed)"
)
_TEST = lazy(r"(?:^|/)(?:tests?|__tests__|spec|e2e)/|(?:^|/)test[_-]|[._-](?:test|spec)s?\.\w+$|conftest\.py$")


def extension(path: str) -> str:
    stem, _, found = path.rpartition("/")[2].rpartition(".")
    return found.lower() if stem else ""


def has_file_name(path: str) -> bool:
    name = path.rpartition("/")[2]
    return extension(name) in _SOURCE or extension(name) in _OTHER or _WHOLE_NAME.fullmatch(name) is not None


def is_source(path: str) -> bool:
    """People write source files. Other kinds may as well be made at run time."""
    return extension(path) in _SOURCE


def is_test(path: str) -> bool:
    return _TEST.search(path) is not None


def language_family(word: str) -> str:
    """One name for a fence's language or a file's extension, so that the two can be compared."""
    return _ALIASES.get(word) or _LANGUAGE_OF.get(word, word)
