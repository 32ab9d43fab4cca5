// Shows what the server pushes. It has no fetch handler and no cache, so it can't serve an old page.

/** The build fills in the address of the site's icon. */
const icon = ICON;

self.addEventListener("install", () => self.skipWaiting());

// Safari ends a subscription whose messages are not all shown, so only the server may hold one back.
self.addEventListener("push", (event) => {
  const { title, body, path, tag } = event.data.json();
  event.waitUntil(self.registration.showNotification(title, { body, tag, icon, data: path }));
});

// An open tab may have a race in it, so none is sent elsewhere.
self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(self.clients.openWindow(event.notification.data));
});
