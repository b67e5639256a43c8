// Opens a file in Chromium, offline and with seeded luck, and prints as JSON what a visit comes to.
const { pathToFileURL } = require("url");
const { chromium } = require("playwright-core");

exports.inBrowser = async (visit, settings = {}) => {
  const browser = await chromium.launch({ executablePath: process.argv[2], args: ["--disable-quic"] });
  try {
    const page = await browser.newPage({ offline: true, ...settings });
    const troubles = [];
    page.on("pageerror", (error) => troubles.push(String(error)));
    page.on("dialog", (dialog) => troubles.push(dialog.message()) && dialog.dismiss());
    page.on("request", (request) => /^(file|data|blob):/.test(request.url()) || troubles.push(request.url()));
    await page.addInitScript(() => {
      let seed = 20270102;
      Math.random = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
    });
    await page.goto(pathToFileURL(process.argv[3]).href);
    process.stdout.write(JSON.stringify({ ...(await visit(page)), troubles }));
  } finally {
    await browser.close();
  }
};
