"""Whatever the OpenAPI document allows, and much that it does not, is answered without a 500."""

import pytest
import schemathesis
from hypothesis import given as for_any
from hypothesis import settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error

GAMECRAFT = """init gamecraft
    character add Ana melee=2 --pool finesse=2
    character add Bram --pool finesse=2
"""


@pytest.mark.parametrize("system", ["godwar", "gamecraft"])
@pytest.mark.slow
def test_generated_requests_cause_no_server_error(hall, start, system):
    schema = schemathesis.openapi.from_url(f"{hall.url}/openapi.json")
    operations = [found.ok() for found in schema.get_all_operations()]
    answered = set()
    for operation in operations:
        if operation.path.endswith("/stream"):
            continue  # it never ends
        campaign = (start() if system == "godwar" else start(GAMECRAFT)).campaign
        token = campaign.new_token("GM")
        modes = [
            operation.as_strategy(generation_mode=mode) for mode in schemathesis.GenerationMode
        ]

        @settings(max_examples=120 if operation.path.endswith("/commands") else 12)
        @for_any(st.one_of(modes))
        def send(case):
            if case.path_parameters:
                case.path_parameters["campaign_id"] = campaign.id  # noqa: B023
            response = case.call(headers={"Authorization": f"Bearer {token}"})  # noqa: B023
            case.validate_response(response, checks=[not_a_server_error])
            answered.add(response.status_code)

        send()
    assert {200, 400, 409} <= answered
