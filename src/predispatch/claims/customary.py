"""For each language, the names that by custom stand for a library, with the module that gives each."""

CUSTOMARY = {
    "python": {
        **{name: name for name in ("aiofiles", "aiohttp", "aioresponses", "httpx", "psutil", "respx", "structlog")},
        **{name: name for name in ("boto3", "tomli_w", "typer", "yaml")},
        "np": "numpy",
        "pd": "pandas",
        "plt": "matplotlib",
        "sns": "seaborn",
        "freeze_time": "freezegun",
    },
    "typescript": {
        **{name: name for name in ("axios", "chalk", "clsx", "dayjs", "jest", "sinon")},
        "vi": "vitest",
        "z": "zod",
        "useSWR": "swr",
        "userEvent": "@testing-library/user-event",
        "useQueryClient": "@tanstack/react-query",
        "useVirtualizer": "@tanstack/react-virtual",
        "uuidv4": "uuid",
        "DOMPurify": "dompurify",
    },
    "go": {
        **dict.fromkeys(("assert", "require"), "github.com/stretchr/testify"),
        "cobra": "github.com/spf13/cobra",
        "viper": "github.com/spf13/viper",
        "errgroup": "golang.org/x/sync",
        "singleflight": "golang.org/x/sync",
        "fsnotify": "github.com/fsnotify/fsnotify",
        "term": "golang.org/x/term",
        "uuid": "github.com/google/uuid",
        "zap": "go.uber.org/zap",
    },
}
