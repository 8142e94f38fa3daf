"""How does ALOFT work, and why does VR fail?"""

import streamlit as st

from fsel.ui.views import lesson

stage = lesson.walk_through()
if stage == "live":
    lesson.live_comparison()
else:
    with st.container(key="lesson-tools"):
        lesson.tools()
        if stage == "ready":
            lesson.get_ready()
