"""Policies from files, and a policy saved with its conversation."""

import pytest

from trains.policies import PolicyError, dump_policy, load_policy

ORDER = 'order = ["turn", "grounding", "intentions", "obligations", "negotiation", "goals"]'


@pytest.mark.parametrize("text", [ORDER, f"\ufeff# mine\r\n\r\n{ORDER.upper()}\r\n", f"[policy]\n{ORDER}"])
def test_a_file_however_it_is_saved(tmp_path, text):
    (path := tmp_path / "patient.toml").write_bytes(text.encode())
    policy = load_policy(str(path))
    assert (policy.name, policy.order[:2]) == ("patient", ("turn", "grounding"))
    assert load_policy(dump_policy(policy)) == policy


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (ORDER.replace('"intentions", ', ""), "never speak"),
        (ORDER.replace('"turn", "grounding", "intentions"', '"intentions", "turn"'), "only with the turn"),
        (ORDER.replace('"grounding"', '"goals"'), "twice"),
        (ORDER.replace("grounding", "groundng"), 'no source "groundng"'),
        (f'{ORDER}\ninterrupts = "yes"', "true or false"),
        (f"{ORDER}\ninterupts = true", "no key"),
        ("order = 3", "list of sources"),
        ("order: turn", "not TOML"),
        ("order = " + "[" * 5000, "nested|not TOML"),
    ],
    ids=lambda value: value[-20:],
)
def test_a_file_that_cannot_work_is_refused_with_the_reason(tmp_path, text, reason):
    (path := tmp_path / "p.toml").write_text(text)
    with pytest.raises(PolicyError, match=reason):
        load_policy(str(path))
