"""Everything that shows or takes a table's settings follows their one declaration."""

from tables.admin.forms import SettingsForm
from tables.models import Table
from tables.protocol.bodies import NewTable, TableInfo
from tables.protocol.commands import Configure
from tables.protocol.settings import ROUND_SETTINGS, SETTINGS


def test_each_setting_has_a_column_and_a_place_in_every_request_reply_and_form():
    assert SETTINGS.keys() <= {field.name for field in Table._meta.fields}
    for model in (NewTable, Configure, TableInfo):
        assert SETTINGS.keys() <= model.model_fields.keys()
    assert SETTINGS.keys() - SettingsForm.base_fields.keys() == {"options"}  # which has a field an option
    assert {"game", "seats", "options", "pace_ms"} == ROUND_SETTINGS
