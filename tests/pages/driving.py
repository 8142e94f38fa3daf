"""What a visitor does, on Streamlit's AppTest."""

import json
import time

from fsel.study.sources import Upload


def go(app, page):
    return settled(app.switch_page(f"pages/{page}.py").run())


def settled(app):
    """Run again until no job is under way, as the browser's polling would."""
    deadline = time.monotonic() + 120
    while (app.get("progress") or _works_behind_the_page(app)) and time.monotonic() < deadline:
        time.sleep(0.1)
        app.run()
    assert not app.exception
    return app


def _works_behind_the_page(app):
    return "background" in app.session_state and bool(app.session_state["background"].missing)


def tab(app, key, title):
    app.session_state[key] = title
    return settled(app.run())


def click(app, label):
    return settled(next(button for button in app.button if button.label.startswith(label)).click().run())


def words(app):
    return " ".join(
        item.value
        for kind in ("markdown", "caption", "info", "warning", "error", "success", "text")
        for item in getattr(app, kind)
    )


def upload(app, path, content=None, label=""):
    box = next(box for box in app.file_uploader if box.label.startswith(label))
    return settled(box.upload(path.name, content or path.read_bytes()).run())


def id_of(path, content=None):
    """The name that an uploaded file has as a corpus."""
    return Upload(path.name, content or path.read_bytes()).id


def name_of(widget):
    """A widget's key, without the ending that it gets each time it is replaced."""
    return (widget.key or "").partition("--")[0]


def widget(app, key):
    """A control, such as that of one of the Spec's settings."""
    kinds = ("selectbox", "multiselect", "number_input", "toggle", "slider", "button_group")
    (found,) = (item for kind in kinds for item in app.get(kind) if name_of(item) in (key, f"setup-{key}"))
    return found


def choose(app, key, value):
    return settled(widget(app, key).set_value(value).run())


def link_of(app):
    return {key: value if isinstance(value, list) else [value] for key, value in app.query_params.items()}


def scores(app):
    """Compare's table of scores, as its first row."""
    return app.dataframe[0].value.iloc[0]


def unfold(app, title):
    """One of the sections under the pick map."""
    (key,) = (f"explore: {fold.label}" for fold in app.expander if fold.label.startswith(title))
    return tab(app, key, True)


def what_if(app):
    return tab(app, "what-if", True)


def type_word(app, verb, word):
    what_if(app).text_input(key={"Ban": "typed-banned", "Pin": "typed-pinned"}[verb]).input(word)
    app.session_state["what-if"] = True
    return settled(next(button for button in app.button if button.label == verb).click().run())


def change_classes(app, verb, *classes, name="", menu="classes-menu"):
    """Use the form for classes, on Corpus or under Explore's "what-if"."""
    tab(app, menu, True).multiselect(key="chosen-classes").set_value(list(classes))
    app.text_input(key="new-class-name").input(name)
    app.session_state[menu] = True
    return click(app, verb)


def chips(app):
    return [button.label.removesuffix(" ✕") for button in app.button if button.label.endswith("✕")]


def _element(app, key):
    (element,) = (item for item in app.get("bidi_component") if item.key == key)
    return element.proto


def component(app, key):
    """What the browser is given."""
    return json.loads(_element(app, key).bytes)[1]


def pick_map(app):
    content = component(app, "pick-map")
    return content | {"map": json.loads(content["map"])}


def ask(app, key="pick-map", /, **request):
    """Send a request as a component does. AppTest has no public way to speak for one."""
    shown = component(app, key)
    requests = {"session": shown["session"], "pending": [request | {"id": shown["applied"] + 1}]}
    widgets = app._tree.get_widget_states()
    widgets.widgets.add(id=_element(app, key).id, json_value=json.dumps({"requests": requests}))
    return settled(app._run(widgets))


def look_up(app, text):
    return pick_map(ask(app, kind="search", text=text))["panel"]


def compared(app):
    """On Compare, with its results. A short comparison has run by itself."""
    go(app, "compare")
    has_run = not any(button.label == "Run the comparison" for button in app.button)
    return app if has_run else click(app, "Run the comparison")
