"""The web app. A module builds each screen's view model, and its template only prints."""
