"""A group of rules is imported only for a packet that it could rule on."""

import subprocess
import sys

import pytest

FILES = {
    "package.json": '{"name": "shop", "scripts": {"test": "vitest"}}',
    "src/cart.ts": "export const total = 0;\n",
    "src/cart.test.ts": 'it("adds", () => {});\n',
    "data/prices.csv": "item,price\ntea,3\n",
    "migrations/001.sql": "CREATE TABLE IF NOT EXISTS shop.orders (id INTEGER PRIMARY KEY);",
}
LOADED = """
import sys, predispatch
predispatch.assess_packets("plan.md")
print(*(name for name in ("data", "sql", "counts", "sandboxed") if f"predispatch.rules.{name}" in sys.modules))
"""


@pytest.mark.parametrize(
    ("text", "groups"),
    [
        ("**Files:**\n- Modify: `package.json`, `src/cart.ts`\n- Create: `tsconfig.json`\n\nShow it in a table.", ""),
        ("`package.json` has a top-level `scripts` key.", "data"),
        ("Read `data/prices.csv`.", "data"),
        ("`src/` holds two files.", "data"),
        ("The `orders` table has a column `id`.", "data sql"),
        ("`src/cart.test.ts` has 2 tests.", "counts"),
    ],
)
def test_only_the_groups_that_a_plan_leads_to_are_imported(repo, text, groups):
    repo.commit({**FILES, "plan.md": f"# Cart\n\n{text}\n"})
    done = subprocess.run([sys.executable, "-c", LOADED], cwd=repo.root, capture_output=True, text=True, check=True)
    assert done.stdout.strip() == groups
