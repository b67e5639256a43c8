// Gives some keys and clicks to a story on a phone's screen, and prints what it shows after each.
// Arguments: Chromium, the .html file, then for each step a key, `reload`, or `click SELECTOR`.
const { inBrowser } = require("./browser.js");

inBrowser(
  async (page) => {
    const shown = [];
    for (const step of process.argv.slice(4)) {
      await page.waitForSelector(".sleuth a, tw-link, .passage a");
      if (step === "reload") await page.reload();
      else if (step.startsWith("click ")) await page.locator(step.slice(6)).last().dispatchEvent("click");
      else await page.keyboard.press(step);
      await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve, 20))));
      shown.push(await page.locator(".sleuth .told, tw-passage, .passage").last().innerText());
    }
    const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
    return { shown, overflow };
  },
  { viewport: { width: 360, height: 640 } },
);
