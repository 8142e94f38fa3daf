"""What a visitor does, on Streamlit's AppTest."""

import time


def go(app, page):
    return settled(app.switch_page(f"pages/{page}.py").run())


def settled(app):
    """Run again until no job is under way, as the browser's polling would."""
    deadline = time.monotonic() + 120
    while app.get("progress") and time.monotonic() < deadline:
        time.sleep(0.2)
        app.run()
    assert not app.exception
    return app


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


def upload(app, path, content=None):
    return settled(app.file_uploader[0].upload(path.name, content or path.read_bytes()).run())


def choose(app, key, value):
    """Set the widget of one of the Spec's settings."""
    kinds = ("selectbox", "multiselect", "number_input", "toggle", "slider", "button_group")
    (widget,) = (item for kind in kinds for item in app.get(kind) if item.key in (key, f"setup-{key}"))
    return settled(widget.set_value(value).run())


def link_of(app):
    return {key: value if isinstance(value, list) else [value] for key, value in app.query_params.items()}


def scores(app):
    """Compare's table of scores, as its first row."""
    return app.dataframe[0].value.iloc[0]
