"""One visitor's work, as a plain object with named actions. Nothing here knows about Streamlit."""
