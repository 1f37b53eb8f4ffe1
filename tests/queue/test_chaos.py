from collections import Counter

from tests.support.chaos import Storm, weather


def test_nothing_is_lost_or_doubled_while_workers_are_killed_and_suspended(repo, db, request):
    server = request.getfixturevalue("postgres") if "://" in db else None
    blows, faults = weather(repo, Storm(chains=4, length=4, workers=3, lease=1.5, calm=4), server)
    assert +Counter(faults) == {}
    assert blows["kills"] + blows["suspensions"] > 0
    assert blows["restarts"] == bool(server)
