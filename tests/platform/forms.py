"""A page's form, as a browser with no JavaScript would send it."""

from html.parser import HTMLParser


class _Forms(HTMLParser):
    def __init__(self):
        super().__init__()
        self.forms, self.select, self.textarea = [], None, None

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        name, value = given.get("name"), given.get("value")
        if tag == "form":
            self.forms.append({})
        elif tag == "input" and given.get("type") == "checkbox":
            self.forms[-1].update({name: "on"} if "checked" in given else {})
        elif tag == "input" and given.get("type") != "file":
            self.forms[-1][name] = value or ""
        elif tag == "select":
            self.select = name
        elif tag == "option" and self.select:
            if "selected" in given or self.select not in self.forms[-1]:
                self.forms[-1][self.select] = value
        elif tag == "textarea":
            self.textarea = name

    def handle_endtag(self, tag):
        if tag != "option" and tag != "optgroup":
            self.select = self.textarea = None

    def handle_data(self, text):
        if self.textarea:
            self.forms[-1][self.textarea] = text.removeprefix("\n").replace("\n", "\r\n")


def filled(page, **changes):
    """The first form on the page that has a field among `changes`, or else its last form.

    None unticks a box.
    """
    parser = _Forms()
    parser.feed(page.text)
    form = next((form for form in parser.forms if form.keys() & changes), parser.forms[-1])
    return {name: value for name, value in (form | changes).items() if value is not None}
