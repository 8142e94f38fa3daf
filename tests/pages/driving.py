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
