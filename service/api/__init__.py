"""The JSON API, its event stream and its OpenAPI document."""
