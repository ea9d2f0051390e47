const video = document.querySelector("video");
for (const link of document.querySelectorAll("a[data-seconds]")) {
  link.addEventListener("click", (event) => {
    event.preventDefault();
    video.currentTime = Number(link.dataset.seconds);
    video.focus();
    video.scrollIntoView({ block: "nearest" });
    video.play();
  });
}
