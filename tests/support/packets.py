"""Small packets for tests that are not about a rule."""


def native(packet_id="A01", body="Update `src/app.py`.", header=""):
    return f'+++\nid = "{packet_id}"\ngoal = "Raise the limit"\n{header}+++\n{body}\n'


APP = {"src/app.py": "LIMIT = 3\n"}
FALSE_BODY = "Update `src/ap.py`."
PLAN = """\
# Limits

## Task 1: Add a module
- [ ] Create `src/limits.py`

## Task 2: Use it
- [ ] Update `src/limits.py` and `src/app.py`
"""
