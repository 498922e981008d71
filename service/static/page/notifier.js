// The service worker that shows notifications. It caches nothing. A tap on one brings the table to the front.

addEventListener("notificationclick", (event) => {
  const { clients } = self;
  const { data: table } = event.notification;
  event.notification.close();
  event.waitUntil(
    clients.matchAll({ type: "window", includeUncontrolled: true }).then((pages) => {
      const page = pages.find(({ url }) => new URL(url).pathname.startsWith(table));
      return page ? page.focus() : clients.openWindow(table);
    }),
  );
});
