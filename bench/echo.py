"""FastAPI and uvicorn, set up as ours are, answering each frame and storing nothing."""

import json
import sys

import uvicorn
from fastapi import FastAPI, WebSocket

app = FastAPI()


@app.websocket("/")
async def echo(websocket: WebSocket) -> None:
    await websocket.accept()
    async for frame in websocket.iter_text():
        message = json.loads(frame)
        await websocket.send_json({"type": "ack", "seq": message["seq"] + len(message["moves"])})


if __name__ == "__main__":
    options = {"ws": "websockets-sansio", "ws_per_message_deflate": False, "log_level": "error"}
    uvicorn.run(app, port=int(sys.argv[1]), **options)
