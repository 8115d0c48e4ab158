import java.time.Duration;

/** Implements the protocol described in LibraryClient.h. */
abstract class Driver {
    static final Duration LEASE = Duration.ofMinutes(10);
    static final String URL = System.getenv("REDIS_URLS");
    static final String CLIENT_NAME = System.getenv("CLIENT_NAME");

    /** Blocks until the lock is acquired, and returns the library's owner ID. */
    abstract String lock(String kind, String name) throws Exception;

    abstract void unlock(String kind, String name) throws Exception;

    void serveCommands() throws Exception {
        for (String line; (line = IO.readln()) != null; ) {
            String[] tokens = line.split(" ");
            try {
                switch (tokens[0]) {
                    case "lock" -> IO.println("> locked " + lock(tokens[1], tokens[2]));
                    case "work" -> {
                        Thread.sleep(Long.parseLong(tokens[2]));
                        IO.println("> worked");
                    }
                    default -> {
                        unlock(tokens[1], tokens[2]);
                        IO.println("> unlocked");
                    }
                }
            } catch (Exception exception) {
                IO.println("> failed " + exception + ", caused by " + exception.getCause());
            }
        }
        System.exit(0);
    }
}
