"""Limits on what we read, each well above real use."""

PLAN_BYTES = 16 * 2**20
PLAN_LINES = 100_000
PLAN_TASKS = 10_000
TASK_LINES = 20_000
TASK_CHARACTERS = 1_000_000
TASK_SPANS = 5_000
FRONT_MATTER_LINES = 2_000
MANIFEST_BYTES = 64 * 2**20
# All the files that one packet plants. They are held in memory, and stored in the queue.
SUPPLIED_BYTES = 64 * 2**20
# A paragraph, list item or table row is searched for claims up to this many characters.
BLOCK_CHARACTERS = 20_000
# Of TOML and YAML. An alias counts as all that it stands for.
NESTING = 100
YAML_VALUES = 2_000_000
# A larger file is only ever streamed.
FILE_BYTES = 8 * 2**20
EXCERPT_CHARACTERS = 200
SEARCH_HITS = 2_000
# What searches keep of the files that they have read.
SEARCH_MEMORY_BYTES = 96 * 2**20
CACHE_BYTES = 256 * 2**20
HISTORY_COMMITS = 2_000
