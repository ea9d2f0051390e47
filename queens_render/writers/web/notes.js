// The page of notes: links into the film, and pictures that enlarge.

/**
 * Waits until a video knows its length.
 * @param {HTMLVideoElement} video
 */
async function loaded(video) {
  if (video.readyState < video.HAVE_METADATA) {
    await new Promise((done) => video.addEventListener("loadedmetadata", done, { once: true }));
  }
}

/** @param {HTMLVideoElement} video */
function play(video) {
  video.play().catch(() => {}); // after a long wait, a browser may want another click
}

/**
 * Makes a video able to jump. A server without range requests must send the whole film first.
 * @param {HTMLVideoElement} video
 */
async function makeSeekable(video) {
  await loaded(video);
  if (!video.seekable.length || video.seekable.end(0) === 0) {
    // Through the cache, this would wait behind the video's own request.
    const response = await fetch(video.src, { cache: "no-store" });
    const whole = await response.blob();
    const { currentTime, paused, playbackRate } = video;
    video.src = URL.createObjectURL(whole);
    Object.assign(video, { currentTime, playbackRate });
    if (!paused) play(video);
    await loaded(video);
  }
}

/** @param {HTMLVideoElement} video */
function connectFilm(video) {
  const film = /** @type {HTMLElement} */ (video.parentElement);

  function explain() {
    video.hidden = true;
    film.querySelector("p")?.removeAttribute("hidden");
  }
  video.addEventListener("error", explain);
  if (video.error) explain();
  const seekable = makeSeekable(video).catch(explain);

  for (const link of document.querySelectorAll("a")) {
    if (!link.dataset.seconds) continue;
    link.addEventListener("click", async (event) => {
      event.preventDefault();
      history.pushState(null, "", "#film"); // so Back returns to the link
      film.scrollIntoView();
      video.focus();
      await seekable;
      video.currentTime = Number(link.dataset.seconds);
      play(video);
    });
  }
}

/** @param {HTMLDialogElement} dialog */
function connectPictures(dialog) {
  const large = new Image();
  large.addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => large.remove());
  for (const picture of [...document.images]) {
    picture.parentElement?.addEventListener("click", () => {
      large.src = picture.src;
      large.alt = picture.alt;
      dialog.append(large);
      dialog.showModal();
    });
  }
}

document.querySelectorAll("video").forEach(connectFilm);
document.querySelectorAll("dialog").forEach(connectPictures);
