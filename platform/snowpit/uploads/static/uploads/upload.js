// The form works without this. With it, a file can be dropped, and a refusal keeps the file chosen.
const form = document.querySelector("#upload");
const { file, name } = form.elements;
const drop = form.querySelector(".drop");
const prompt = form.querySelector("#prompt");
const refusal = form.querySelector("#refusal");
const signedOut = form.querySelector("#signed-out");
const progress = form.querySelector("progress");
const button = form.querySelector("button");
const invitation = "Drop your bot here, or choose a file";
let suggested = "";

function refuse(message) {
  refusal.textContent = message;
  refusal.hidden = !message;
  signedOut.hidden = progress.hidden = true;
  button.disabled = false;
}

function showChoice() {
  const [chosen] = file.files;
  prompt.textContent = chosen?.name ?? invitation;
  // A name that came from the last file goes with it. One that was typed stays.
  if (!name.value || name.value === suggested) {
    name.value = suggested = chosen?.name.split(".")[0].slice(0, name.maxLength) ?? "";
  }
  refuse("");
}

function showAnswer({ status, response, responseURL }) {
  const path = new URL(responseURL).pathname;
  if (path === form.dataset.signIn) {
    refuse("");
    signedOut.hidden = false;
  } else if (path !== location.pathname) {
    location.assign(responseURL);
  } else {
    const reasons = response?.querySelectorAll("#refusal, .errorlist li, #explanation") ?? [];
    const words = Array.from(reasons, (each) => each.textContent).join(" ").trim();
    refuse(words || `The site answered ${status}. Try again.`);
  }
}

function send() {
  const data = new FormData(form);
  // Signing in again, in another tab, replaces the token that this page came with.
  const token = document.cookie.match(/(?:^|; )csrftoken=(\w+)/)?.[1];
  if (token) data.set("csrfmiddlewaretoken", token);
  const request = new XMLHttpRequest();
  request.open("POST", location.pathname);
  request.responseType = "document";
  request.upload.onprogress = ({ loaded, total }) => (progress.value = loaded / total);
  request.onerror = () => refuse("The upload did not get through. Choose the file again, and retry.");
  request.onload = () => showAnswer(request);
  request.send(data);
  progress.hidden = false;
  button.disabled = true;
}

prompt.textContent = invitation;
drop.classList.add("scripted");
file.addEventListener("change", showChoice);
addEventListener("pageshow", ({ persisted }) => persisted && refuse(""));

// Anywhere on the page, since a near miss would otherwise open the file in the browser.
document.addEventListener("dragover", (event) => {
  event.preventDefault();
  drop.classList.add("over");
});
document.addEventListener("dragleave", () => drop.classList.remove("over"));
document.addEventListener("drop", (event) => {
  drop.classList.remove("over");
  const { files, items } = event.dataTransfer;
  if (files.length === 0) return;
  event.preventDefault();
  if (files.length > 1 || items[0].webkitGetAsEntry()?.isDirectory) {
    return refuse("Put a folder, or several files, in one zip and drop that.");
  }
  file.files = files;
  showChoice();
});

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const megabytes = file.files[0].size / 2 ** 20;
  const limit = Number(form.dataset.limitMb);
  if (megabytes <= limit) return send();
  refuse(`This file is ${megabytes.toFixed(1)} MB, and the limit is ${limit} MB.`);
});
