#pragma once

#include "core/lab/BlockingServer.h"

#include <deque>

namespace lockscope::lab {

/// A client's WATCH and MULTI state. The lab emulates these commands, because all clients share one connection.
struct Transaction {
    QByteArrayList watchedKeys;
    std::optional<QList<Command>> queuedCommands;
};

/// The execution state of one client in the lock's code.
struct ProgramState {
    enum class ReturnValue { None, True, False };

    int client = 0;
    QByteArrayList calls;   ///< The names of the functions that the client has called, as Lua literals.
    QByteArrayList replies; ///< All replies that the client has received, as Lua literals.
    int sentCommandCount = 0;
    Transaction transaction;

    Command nextCommand; ///< Empty if the current function has returned.
    int line = 0;
    ReturnValue returnValue = ReturnValue::None;
    std::optional<double> fencingToken;
};

/// Executes a lock's Lua code. A Lua state cannot be copied, so a ProgramState is a history of calls and replies that
/// is replayed from the start. Each state is computed once and cached. The code runs in the private server, which can
/// be killed regardless of what the code does.
class LockInterpreter {
public:
    static constexpr int maxCommandsPerCall = 40;

    LockInterpreter(BlockingServer& server, const QByteArray& code);

    bool hasRenew() const { return m_hasRenew; }

    /// Returns the state of `client` before its first call.
    const ProgramState* getInitialState(int client);
    const ProgramState* callFunction(const ProgramState* previousState, const char* function);
    const ProgramState* applyReply(const ProgramState* previousState, const Reply& reply);

private:
    Reply executeHistory(const ProgramState& programState);
    const ProgramState* computeNextState(const ProgramState* previousState, const QByteArray& event,
                                         ProgramState nextState);

    BlockingServer& m_server;
    QByteArray m_chunk;
    bool m_hasRenew = false;
    std::deque<ProgramState> m_states;
    QHash<std::pair<const ProgramState*, QByteArray>, const ProgramState*> m_transitions;
};

} // namespace lockscope::lab
