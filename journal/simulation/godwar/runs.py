"""One run of a forecast: a fight or a task, played to its end through the real deciders."""

from random import Random

from journal import Command
from journal.audience import GM
from journal.rules.engine.draft import Occasion
from journal.rules.godwar import commands as c
from journal.rules.godwar.decide import damage, minions, rounds
from journal.rules.godwar.state import Fighter
from journal.rules.godwar.system import SYSTEM
from journal.rules.godwar.turn import due
from journal.simulation.godwar import card_play, responses
from journal.simulation.trials import LAST_ROUND, Ending, Outcome, Trial

_DEAL, _RESOLVE, _APPLY, _END = c.Deal(), c.Resolve(), c.Apply(), c.EndRound()


def play(trial: Trial, run: int) -> Outcome:
    return Run(trial, run).play()


class Run:
    def __init__(self, trial: Trial, run: int) -> None:
        self.trial = trial
        self.state = SYSTEM.unpack(trial.state)
        self.state.secret = f"forecast {trial.seed} {run}"
        self._random = Random(self.state.secret)
        self._given = 0
        self._cast = (*trial.heroes, *trial.foes)
        self._opponents: dict[str, str] = {}
        self._fell: set[str] = set()

    def give(self, command: Command | None) -> bool:
        if command is None:
            return False
        self._given += 1
        SYSTEM.decide(self.state, command, Occasion(GM, self._given))
        return True

    def play(self) -> Outcome:
        task = self.state.tasks.get(self.trial.task or "")
        began, ending, played = task.minutes if task else 0, None, 0
        while ending is None and played < LAST_ROUND:
            played += 1
            ending = self._work() if task else self._fight()
        fighters = self.state.fighters
        return Outcome(
            ending or "undecided",
            played,
            task.minutes - began if task else 0,
            tuple(who for who in self._cast if who in self._fell or not self._is_up(who)),
            tuple(w for w in self._cast if w in fighters and fighters[w].condition == "dead"),
        )

    def _work(self) -> Ending | None:
        state, task = self.state, self.state.tasks[self.trial.task or ""]
        self.give(_DEAL)
        self._offset()
        for fighter in map(state.fighters.__getitem__, self._in_any_order(self.trial.heroes)):
            ability = max(self.trial.using, key=fighter.sheet.rating)
            self._play_from_hand(fighter, ability)
            if not fighter.fallen:
                self.give(card_play.work(state, fighter, ability, state.name(task.id)))
        while due(state) == "resolve":
            self.give(_RESOLVE)
            while self.give(responses.activation(state, state.actions[state.announced])):
                pass
            self.give(_APPLY)
        self.give(_END)
        return None if task.state == "open" else task.state

    def _fight(self) -> Ending | None:
        state = self.state
        self.give(_DEAL)
        self._offset()
        if ending := self._ending():
            return ending
        for who in self._in_any_order(self._cast):
            self._plan(who)
        while due(state) == "resolve":
            self.give(_RESOLVE)
            self._respond()
            self.give(_APPLY)
            self._offset()
            if ending := self._ending():
                return ending
        self.give(_END)
        return None

    def _in_any_order(self, cast: tuple[str, ...]) -> list[str]:
        """Those who are up. The last tie goes to whoever declared first, so that is left to luck."""
        up = list(filter(self._is_up, cast))
        self._random.shuffle(up)
        return up

    def _plan(self, who: str) -> None:
        state, target = self.state, self.state.name(self._opponent(who))
        if group := state.groups.get(who):
            while minions.free_to_act(state, group):
                self.give(c.Act(state.name(who), at=target))
            return
        fighter, style = state.fighters[who], self._style(who)
        attack = card_play.best_attack(fighter)
        self._play_from_hand(fighter, attack.ability)
        self.give(card_play.attack(state, fighter, attack, target, style))
        self.give(card_play.guard(state, fighter, style))

    def _play_from_hand(self, fighter: Fighter, ability: str) -> None:
        # Bounded, as a small deck can bring a card that draws cards back again and again.
        for _ in range(10):
            if not self.give(card_play.power_from_hand(self.state, fighter, ability)):
                return

    def _respond(self) -> None:
        """The attacker and the target answer each other until neither has more to add."""
        state, action = self.state, self.state.actions[self.state.announced]
        style = self._style(action.aim.target or "")
        while (
            self.give(responses.activation(state, action))
            or self.give(responses.boost(state, action))
            or self.give(responses.defense(state, action, style))
        ):
            pass

    def _offset(self) -> None:
        state = self.state
        for fighter in rounds.reeling(state):
            while fighter.condition == "reeling":
                track = damage.tracks_down(state, fighter)[0]
                self.give(c.Offset(state.name(fighter.id), track=track))

    def _style(self, who: str) -> str:
        return self.trial.styles[who in self.trial.foes]

    def _opponent(self, who: str) -> str:
        if who not in self._opponents or not self._is_up(self._opponents[who]):
            others = self.trial.heroes if who in self.trial.foes else self.trial.foes
            self._opponents[who] = self._random.choice(list(filter(self._is_up, others)))
        return self._opponents[who]

    def _is_up(self, who: str) -> bool:
        fighter = self.state.fighters.get(who)
        return not fighter.fallen if fighter else self.state.groups[who].up > 0

    def _ending(self) -> Ending | None:
        down = {who for who in self._cast if not self._is_up(who)}
        self._fell |= down
        lost, won = down.issuperset(self.trial.heroes), down.issuperset(self.trial.foes)
        return "undecided" if lost and won else "win" if won else "loss" if lost else None
