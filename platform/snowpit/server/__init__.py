"""`snowpit serve`: a whole site on one machine.

    serve          holds the data folder's lock and the port; restarts any child that dies
      web          gunicorn, on the socket that it is handed
      scheduler
      worker ...   one to a core, each with its sandboxed bots

Each child leads its own process group and holds one end of a pipe from `serve`. If that pipe
closes, the child kills its group, so even SIGKILL leaves nothing behind.

`web` configures gunicorn, here and in a deployment. In each of its processes (`process`), uvicorn
holds the connections, and the `gateway` gives Django's threads only requests that have arrived.
"""
