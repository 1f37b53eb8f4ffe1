"""Tokens and dollars."""

from dataclasses import astuple, dataclass

# Dollars for a million tokens in and out, by how the model's name starts. Where a price has tiers, this is the top one.
_PRICES = {
    "claude-sonnet-5": (2.0, 10.0),
    "claude-opus-5-6": (4.0, 20.0),
    "claude-opus-5-5": (4.0, 20.0),
    "claude-haiku-5": (0.5, 2.5),
}
# Any other model counts as dear, so that the limit on dollars errs on the safe side.
_UNLISTED = (10.0, 50.0)
_CACHE_WRITE, _CACHE_READ = 1.25, 0.1


@dataclass(frozen=True)
class Usage:
    requests: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cache_write_tokens: int = 0
    cache_read_tokens: int = 0
    dollars: float = 0.0
    reused: int = 0  # packets answered from saved replies

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(*(mine + theirs for mine, theirs in zip(astuple(self), astuple(other), strict=True)))


def priced(model: str, tokens_in: int, tokens_out: int, written: int = 0, read: int = 0) -> Usage:
    price_in, price_out = next((price for name, price in _PRICES.items() if model.startswith(name)), _UNLISTED)
    dollars = (price_in * (tokens_in + written * _CACHE_WRITE + read * _CACHE_READ) + price_out * tokens_out) / 1e6
    return Usage(1, tokens_in, tokens_out, written, read, dollars)
