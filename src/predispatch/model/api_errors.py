"""The SDK's errors, in a user's words. Importing this imports the SDK."""

import json
from contextlib import suppress

import anthropic
import httpx2

from predispatch.core.text import clip
from predispatch.model.failure import Cause, ModelError

# The SDK lets a body that is not JSON through as Python's own errors.
FAILURES = (anthropic.AnthropicError, json.JSONDecodeError, UnicodeError)
_LONGEST_PAUSE = 60


def connect() -> anthropic.Anthropic:
    try:
        # The SDK's own retries obey `retry-after` for as long as it says, and retry a spend limit too.
        client = anthropic.Anthropic(max_retries=0)
    except (anthropic.AnthropicError, httpx2.InvalidURL) as error:
        raise ModelError(Cause.NO_KEY, f"the ANTHROPIC_ variables cannot be used: {error}") from None
    if not (client.api_key or client.auth_token or client.credentials):
        client.close()
        raise ModelError(
            Cause.NO_KEY, "there is no API key. Set ANTHROPIC_API_KEY, or use a logged-in agent with --model-command."
        )
    return client


def pause_before_retry(error: Exception, attempt: int) -> float | None:
    """In seconds. None if trying again would not help."""
    pause = 0.5 * 2.0**attempt
    if not isinstance(error, anthropic.APIStatusError):
        return pause if isinstance(error, anthropic.APIConnectionError) else None
    headers = error.response.headers
    passing = error.status_code in (408, 409, 429) or error.status_code >= 500
    if not passing or _spend_limit(error) or headers.get("x-should-retry") == "false":
        return None
    with suppress(KeyError, ValueError):
        pause = max(0, float(headers["retry-after"]))
    return pause if pause <= _LONGEST_PAUSE else None


def _spend_limit(error: anthropic.APIStatusError) -> bool:
    return error.status_code == 402 or "spend_limit" in (error.error_code or "")


def explained(error: Exception, model: str) -> ModelError:
    if isinstance(error, anthropic.APIStatusError):
        cause, story = _of_status(error, model)
        return ModelError(cause, f"{story} (HTTP {error.status_code}: {clip(str(error.api_message or error.message))})")
    if isinstance(error, anthropic.APIConnectionError):
        return ModelError(Cause.OUTAGE, f"cannot reach the API at {error.request.url.host}: {error.message}")
    if isinstance(error, anthropic.CredentialsError | UnicodeEncodeError):
        return ModelError(Cause.NO_KEY, "the API key cannot be used. Check ANTHROPIC_API_KEY.")
    return ModelError(Cause.MALFORMED, "the server's reply is malformed: it is not a message")


def _of_status(error: anthropic.APIStatusError, model: str) -> tuple[Cause, str]:
    status = error.status_code
    if _spend_limit(error):
        return Cause.BUDGET, "the account's credit or spend limit is used up"
    if status in (401, 403):
        return Cause.DENIED, "the API does not accept the key for this. Check ANTHROPIC_API_KEY"
    if status == 404:
        return Cause.REJECTED, f"the API has no model `{model}`. Check its name, and ANTHROPIC_BASE_URL"
    if status == 413 or (status == 400 and "too long" in str(error.api_message)):
        return Cause.TOO_LARGE, "the request is too large for the model"
    if status == 429:
        wait = error.response.headers.get("retry-after", "")
        return Cause.OUTAGE, "the API's rate limit is reached" + (f". Try again in {wait} s" if wait.isdigit() else "")
    if status in (408, 409) or status >= 500:
        return Cause.OUTAGE, "the API is unavailable. Try again later"
    return Cause.REJECTED, "the API rejected the request"
