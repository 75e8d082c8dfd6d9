from simple_jack_site.server.daphne.internals import Part


class Base:
    def start(self):
        self.count = {"key": 1}


class Library(Base):
    pass


def test_a_method_an_attribute_or_a_key_is_found_unless_it_has_been_renamed(caplog):
    assert Part("it is slower", {Library: "start count key"}).is_usable()
    assert not caplog.text
    assert not Part("it is slower", {Library: "start renamed"}).is_usable()
    assert "lack Library.renamed, so it is slower" in caplog.text
