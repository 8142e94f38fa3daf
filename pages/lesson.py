"""Why select terms, how does ALOFT work, and why does VR fail?"""

from fsel.ui.views import lesson, lesson_ending

stage = lesson.walk_through()
if stage == "real-map":
    lesson_ending.load_the_map()
elif stage == "live":
    lesson_ending.live_comparison()
elif stage == "summary":
    lesson_ending.await_the_verdict()
else:
    lesson.tools()
    if stage == "get-ready":
        lesson_ending.get_ready()
