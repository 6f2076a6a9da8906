"""Writing, running and submitting a bot in the browser.

A *draft* is an owner's unfinished files, saved as they type (`drafts`). A *run* plays some files in
a match that only its author sees (`runs`). Its program is a submission of a hidden bot, so intake,
the build cache, the queue and the viewer treat it as they treat any other. `reports` says how a run
went, and `pruning` soon deletes it. The page itself is in static/workbench/: start at `page.js`.
"""
