"""Why select terms, how does ALOFT work, and why does VR fail?"""

from fsel.ui.views import front_door
from fsel.ui.views.lesson import ending, lesson

front_door.show()
stage = lesson.walk_through()
if stage == "real-map":
    ending.load_the_map()
elif stage == "live":
    ending.live_comparison()
elif stage == "summary":
    ending.await_the_verdict()
else:
    lesson.tools()
    if stage == "get-ready":
        ending.get_ready()
