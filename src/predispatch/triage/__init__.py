"""Why an attempt failed and what to do next, and the errors that an agent's tools gave it."""
