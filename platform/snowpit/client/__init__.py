"""The command line's side of a Snowpit site's API. It knows no Django.

`credentials` keeps the author's tokens, `site` makes requests and words their failures, `responses`
has the parts of the answers that are read, `terms` fetches what an upload is held to, and `matches`
what a match left behind.
"""
