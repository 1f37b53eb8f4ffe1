"""A small project, and a packet that reaches every kind of fact in it, rightly and wrongly."""

FILES = {
    "shop/__init__.py": "",
    "shop/cart.py": "LIMIT = 3\n\n\ndef total(items):\n    return sum(items)\n",
    "shop/tax.py": "def rate_for(country):\n    return 0.2\n",
    "data/café prices.csv": "sku,price\na,1\nb,2\n",
    "Makefile": "check:\n\ttrue\n",
}
HEADER = '+++\nid = "A1"\ngoal = "Price the café menu"\n+++\n'
SOUND = """## Files you may CREATE
- `shop/menu.py`
## Files you may EDIT
- `shop/cart.py`
## Steps
- Call the existing `rate_for()` for each line.
- `LIMIT` is 3 in `shop/cart.py`.
- `data/café prices.csv` has the columns `sku` and `price`.

```python
from shop.tax import rate_for
rate_for("fr")
```
## Verify
`make check`
"""
FLAWS = """## More steps
- Read `shop/basket.py` first.
- `data/café prices.csv` has the column `cost`.
"""


def outcomes(result):
    assert result.status in (0, 1), result.out + result.err
    rulings = (ruling for each in result.json["assessments"] for ruling in each["rulings"])
    return sorted((each["line"], each["rule"], each["status"], each["blocking"]) for each in rulings)
