"""Single sign-on, by OpenID Connect.

The `provider` says who has come. `joining` decides which account is theirs, and `places` gives
them any that a roster has kept for their address.

An account that somebody uses is joined to an identity only by that person, with its password.
Anyone can type any address into an account, and an organiser into a roster.
"""
