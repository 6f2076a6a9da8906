// The form works without this. With it, a file can be dropped, and a refusal keeps the file chosen.
const form = document.querySelector("#upload");
const { file, name } = form.elements;
const drop = form.querySelector(".drop");
const prompt = form.querySelector("#prompt");
const refusal = form.querySelector("#refusal");
const progress = form.querySelector("progress");
const button = form.querySelector("button");
const invitation = "Drop your bot here, or choose a file";

function refuse(message) {
  refusal.textContent = message;
  refusal.hidden = !message;
  progress.hidden = true;
  button.disabled = false;
}

function showChoice() {
  const [chosen] = file.files;
  prompt.textContent = chosen?.name ?? invitation;
  if (chosen && !name.value) name.value = chosen.name.split(".")[0].slice(0, name.maxLength);
  refuse("");
}

function send() {
  const request = new XMLHttpRequest();
  request.open("POST", form.dataset.api);
  request.responseType = "json";
  request.upload.onprogress = ({ loaded, total }) => (progress.value = loaded / total);
  request.onerror = () => refuse("The upload did not get through. Choose the file again, and retry.");
  request.onload = () => {
    if (request.status === 201) location.assign(request.response.page);
    else refuse(request.response?.error?.message ?? `The site answered ${request.status}. Try again.`);
  };
  request.send(new FormData(form));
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
